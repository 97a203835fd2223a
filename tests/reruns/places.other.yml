# A ministry's own counts, lists and scores. The files are toy cases.
country: [Kenya]
speakers: tests/reruns/toy_census.csv
products: tests/reruns/places.products.csv
results: tests/reruns/places.results.csv
system: new
metric: wer
scale: 1000
