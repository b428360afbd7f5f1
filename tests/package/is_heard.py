#!/usr/bin/env python3
"""Runs a command under tools/with-null-audio, and succeeds if it does, and sound reaches the sink."""

import os
import subprocess
import sys
import tempfile
import time
from array import array


def main() -> int:
    record = ["parec", "--format=float32le", "--latency-msec=20", "--device", os.environ["NULL_AUDIO_MONITOR"]]
    with tempfile.TemporaryFile() as recording, subprocess.Popen(record, stdout=recording) as recorder:
        try:
            while recorder.poll() is None and os.fstat(recording.fileno()).st_size == 0:
                time.sleep(0.01)
            status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, timeout=60).returncode
        finally:
            recorder.terminate()
            recorder.wait()
        recording.seek(0)
        recorded = recording.read()
    samples = array("f", recorded[:len(recorded) // 4 * 4])
    return 0 if status == 0 and max(samples, default=0) > 0.01 else 1


if __name__ == "__main__":
    sys.exit(main())
