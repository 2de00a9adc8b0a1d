from benchmarks.options import parse
from benchmarks.running import run

run(parse())
