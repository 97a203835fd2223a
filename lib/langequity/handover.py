"""Names that the runner and a running chapter agree on. Importing them loads nothing else."""

#: The environment variable by which the runner tells a kernel where to keep drawn figures.
IMAGES_SETTING = "LANGEQUITY_IMAGES"
#: The metadata key under which an exercise's output carries its answer's fingerprint.
ANSWER_KEY = "langequity_answer"
