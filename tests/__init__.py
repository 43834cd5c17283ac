"""Compiled modules and tests are kept, even where the environment says not to: every worker would compile them all."""

import sys

sys.dont_write_bytecode = False
