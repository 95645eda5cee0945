# Checks the links of Markdown pages. Source it after lib.sh.

prose() { awk '/^ *```/ { in_code = !in_code; next } !in_code' "$1"; }

# The names that a page's headings get as link targets.
anchors() { prose "$1" | sed -nE 's/^#+ //p' | tr '[:upper:]' '[:lower:]' | tr -cd 'a-z0-9 _\n-' | tr ' ' -; }

# expect_sound_links PAGE...
expect_sound_links() {
    local page link target seen=0 broken=
    for page; do
        while read -r link; do
            seen=$((seen + 1))
            target=${page%/*}/${link%%#*}
            [[ $link != \#* ]] || target=$page
            if [ ! -e "$target" ] || { [[ $link == *\#* ]] && ! grep -Fxq -- "${link#*#}" <(anchors "$target"); }; then
                broken+=$'\n'"$page: $link"
            fi
        done < <(prose "$page" | sed 's/`[^`]*`//g' | grep -oE '\]\([^): ]+\)' | sed 's/^](//; s/)$//')
    done
    [ "$seen" -gt 0 ] || fail "no links were found"
    [ -z "$broken" ] || fail "broken links:$broken"
}
