import sys

from whyslow.launch import main

sys.exit(main(sys.argv[1:]))
