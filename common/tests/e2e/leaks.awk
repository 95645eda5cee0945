# Finds answers in files that students get, by runs of N tokens, whatever the layout.
#
# Standard input has lines of "public PATH", "answer PATH STARTER" and "suspect PATH", in that order and with tabs.
# An answer's runs count only if its starter and the public files lack them. For each suspect with a SHARE of one
# answer's runs, or a STRETCH of them in a row, it prints "SUSPECT holds ANSWER: ...". Less than that is idiom, such as a
# loop's head or a thread's index.
BEGIN {
    FS = "\t"
    N = 10
    SHARE = 0.4
    STRETCH = 60
}

function slurp(path,    line, text, status) {
    while ((status = (getline line <path)) > 0)
        text = text line "\n"
    close(path)
    if (status < 0) {
        print "cannot read " path
        exit 2
    }
    return text
}

function without_comments(text,    pieces, count, i, kept) {
    count = split(text, pieces, /\/\*/)
    kept = pieces[1]
    for (i = 2; i <= count; i++)
        kept = kept " " substr(pieces[i], index(pieces[i], "*/") + 2)
    gsub(/\/\/[^\n]*/, " ", kept)
    return kept
}

# Braces are layout too.
function read_runs(text, runs,    tokens, count, i, j, run) {
    gsub(/[{}]/, " ", text)
    gsub(/[^A-Za-z0-9_ \t\n]/, " & ", text)
    count = split(text, tokens, " ")
    for (i = 1; i + N - 1 <= count; i++) {
        run = tokens[i]
        for (j = 1; j < N; j++)
            run = run " " tokens[i + j]
        runs[i] = run
    }
    return i - 1
}

$1 == "public" {
    for (i = read_runs(without_comments(slurp($2)), runs); i > 0; i--)
        public[runs[i]]
}

$1 == "answer" {
    text = slurp($2)
    if ($3 != starter) {
        split("", given)
        for (i = read_runs(without_comments(slurp(starter = $3)), runs); i > 0; i--)
            given[runs[i]]
    }
    count = read_runs($2 ~ /\.md$/ ? text : without_comments(text), runs)
    name[++answers] = $2
    for (i = 1; i <= count; i++)
        if (!(runs[i] in given) && !(runs[i] in public)) {
            own[answers, ++size[answers]] = runs[i]
            if (!((runs[i], answers) in listed))
                owners[runs[i]] = owners[runs[i]] " " answers
            listed[runs[i], answers]
        }
}

function note_hits(text,    count, i, ids, j) {
    count = read_runs(text, runs)
    for (i = 1; i <= count; i++)
        if (runs[i] in owners && !(runs[i] in found)) {
            found[runs[i]]
            for (j = split(owners[runs[i]], ids, " "); j > 0; j--)
                touched[ids[j]]
        }
}

# An answer may hide in a comment, or have comments within it.
$1 == "suspect" {
    suspects++
    split("", found)
    split("", touched)
    text = slurp($2)
    note_hits(text)
    note_hits(without_comments(text))
    for (answer in touched) {
        held = stretch = longest = 0
        for (i = 1; i <= size[answer]; i++) {
            stretch = (own[answer, i] in found) ? stretch + 1 : 0
            held += stretch > 0
            longest = stretch > longest ? stretch : longest
        }
        if ((held >= SHARE * size[answer] && held >= 2 * N) || longest >= STRETCH)
            printf "%s holds %s: %d of its %d runs, %d in a row\n", $2, name[answer], held, size[answer], longest
    }
}

END {
    if (!answers || !suspects)
        print "nothing was compared"
}
