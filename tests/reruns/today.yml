tau: 0.35
speakers: ethnologue
correct_chance: false
country: [India, NA]
region: [Western Africa]
tokenizer: mt5
language: sat
