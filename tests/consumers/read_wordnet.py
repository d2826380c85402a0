"""Usage: read_wordnet.py FILE FOLDER. Adds FILE to a new wn database and prints its synsets."""

import json
import sys

import wn

wn.config.data_directory = sys.argv[2]
wn.add(sys.argv[1], progress_handler=None)
print(json.dumps([synset.lemmas() for synset in wn.synsets()] if wn.lexicons() else []))
