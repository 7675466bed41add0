import subprocess, logging, sys
logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(message)s")
out = subprocess.check_output(["echo", "done"])
logging.info("tool said %s", out.strip())
print "end"
