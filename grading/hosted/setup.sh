#!/bin/sh
# Gradescope runs this once, as root, when it builds the autograder's image.
set -eu
cd /autograder/source/kit
umask 022
export DEBIAN_FRONTEND=noninteractive
command -v make >/dev/null || { apt-get update && apt-get install -y --no-install-recommends make; }
make setup grader BUILD=build
chmod -R a+rX /autograder/source
