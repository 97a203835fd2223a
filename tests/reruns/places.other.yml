# A ministry's own counts, lists and scores. The files are toy cases.
country: [Kenya]
speakers: tests/reruns/toy_census.csv
products: tests/reruns/places.products.csv
results: tests/reruns/toy_speech.csv
system: new
metric: wer
scale: 100
