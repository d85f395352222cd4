"""Times `Detector.predict` in a process of its own, so that either tokenizers can be loaded.

Each line of input is {"texts": [...], "singly": bool, "fast": bool}, and each line of output is the
seconds taken. Singly, each post counts as taking the median time.
"""

import json
import os
import sys
import time
from statistics import median

from feedveil import Detector

for line in sys.stdin:
    job = json.loads(line)
    batches = [[text] for text in job["texts"]] if job["singly"] else [job["texts"]]
    # A new one each time, so that it remembers no word from an earlier job.
    detector = Detector(os.environ.get("FEEDVEIL_BUNDLE"), fast=job["fast"])
    # The second look and the language tables load once, when they are first needed.
    detector.predict(["you idiot", "no me gusta nada esto"])
    seconds = []
    for batch in batches:
        start = time.process_time()
        detector.predict(batch)
        seconds.append(time.process_time() - start)
    print(median(seconds) * len(seconds), flush=True)
