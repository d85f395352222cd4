"""Times `Detector.predict` in a process of its own, so that either tokenizers can be loaded.

Each line of input is {"texts": [...], "singly": bool}; each line of output is the seconds taken.
"""

import json
import os
import sys
import time

from feedveil import Detector

for line in sys.stdin:
    job = json.loads(line)
    batches = [[text] for text in job["texts"]] if job["singly"] else [job["texts"]]
    # A new one each time, so that it remembers no word from an earlier job.
    detector = Detector(os.environ.get("FEEDVEIL_BUNDLE"))
    start = time.process_time()
    for batch in batches:
        detector.predict(batch)
    print(time.process_time() - start, flush=True)
