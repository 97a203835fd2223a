results_file: tests/reruns/your-model.systems.csv
metric: accuracy
test_size: 500
item_correlation: 0
errors_from: n
country: [India]
region: [Eastern Asia]
speakers: first
tau: 0.5
