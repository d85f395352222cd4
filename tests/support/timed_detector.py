"""Times `Detector.predict` in a process of its own, so that either tokenizers can be loaded.

Each line of input is {"texts": [...], "singly": bool}; each line of output is the seconds taken.
"""

import json
import sys
import time

from feedveil import Detector

detector = Detector()
detector.predict([f"warming up {'the model ' * (n % 20)}" for n in range(200)])
for line in sys.stdin:
    job = json.loads(line)
    batches = [[text] for text in job["texts"]] if job["singly"] else [job["texts"]]
    start = time.process_time()
    for batch in batches:
        detector.predict(batch)
    print(time.process_time() - start, flush=True)
