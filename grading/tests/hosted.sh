# Runs a packed autograder in the layout that its platform documents.

# on_gradescope COMMAND...: as root, with $tmp/autograder at /autograder.
on_gradescope() {
    local folder view=()
    for folder in /*; do [ "$folder" = /autograder ] || view+=(--dev-bind-try "$folder" "$folder"); done
    run "${limits[@]}" bwrap "${view[@]}" --bind "$tmp/autograder" /autograder --chdir /autograder --cap-add ALL \
        env -u BUILD "$@"
}

unpack_for_gradescope() {
    need_root
    printf '%s\n' "[course]" "late_penalty = 10%" "[student 4711]" "extension = 3 days" >"$tmp/course.ini"
    run make -s gradescope LAB="$1" COURSE="$tmp/course.ini" DEST="$tmp"
    expect_success
    mkdir -p "$tmp"/autograder/{source,submission,results}
    unzip -q "$tmp/gradescope-$1.zip" -d "$tmp/autograder/source"
    cp -p "$tmp/autograder/source/run_autograder" "$tmp/autograder"
    ! unzip -l "$tmp/gradescope-$1.zip" | grep -E 'solutions/|/tests/' || fail "the autograder holds answers"
    expect_not_in "$tmp/autograder/source/kit/course.ini" 4711
    jq -n '{created_at: "2027-03-02T01:00:00.365935-08:00", users: [{id: 1, name: "Mira Okafor"}],
            assignment: {due_date: "2027-03-01T23:59:00.000000-08:00", total_points: "100.0"}}' \
        >"$tmp/autograder/submission_metadata.json"
    on_gradescope bash source/setup.sh
    expect_success
}

expect_gradescope() {
    on_gradescope ./run_autograder
    jq -e "$1" "$tmp/autograder/results/results.json" >/dev/null ||
        fail "expected $1 of $(cat "$tmp/autograder/results/results.json")"
}
