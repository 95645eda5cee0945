#!/bin/sh
# `make docs`: renders the README and each page of docs/ into the given folder, as HTML and as PDF.
# ONLY=pattern chooses the pages by name.
set -eu

for tool in pandoc weasyprint; do
    command -v $tool >/dev/null || { echo "error: \`make docs\` needs $tool. Run: make setup docs" >&2 && exit 2; }
done

here=common/make/docs

# to_html PAGE MEDIUM
to_html() {
    MEDIUM=$2 pandoc --quiet --from gfm --to html5 --self-contained --resource-path "$(dirname "$1"):." \
        --template $here/page.html --css $here/style.css --lua-filter $here/filter.lua "$1"
}

pages=$(ls README.md docs/*.md | grep -E -- "${ONLY:-.}") || { echo "error: ONLY=$ONLY names no page." >&2 && exit 2; }
mkdir -p "$1"
for page in $pages; do
    name=$1/$(basename "$page" .md)
    to_html "$page" paper >"$name.html"
    weasyprint --quiet "$name.html" "$name.pdf"
    to_html "$page" screen >"$name.html"
done
echo "Wrote the pages as HTML and PDF in $1."
