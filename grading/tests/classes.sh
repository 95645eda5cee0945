# Makes mixed classes of invented students, as each platform would hand them over.

# source_for LAB NUMBER: a source that no other number gives. Sets $finding to its first finding, or "-".
# About two thirds are right, and differ in their loops or tiles; the rest make one of the usual mistakes.
source_for() {
    local samples=solutions/mistakes/$1 number=$2
    finding=-
    echo "/* Student $number. */"
    case $1:$((number % 12)) in
    lab1:0 | lab1:6) cat "$samples/rows.c" ;;
    lab1:1 | lab1:4 | lab1:7 | lab1:10) sed "s/dynamic, 4/dynamic, $((1 + number % 4))/" "$samples/ikj.c" ;;
    lab1:2 | lab1:8) cat solutions/lab1-openmp/model.c ;;
    lab1:3) finding=output-not-cleared && cat "$samples/never_zeroed.c" ;;
    lab1:5) finding=data-race && cat "$samples/shared_counters.c" ;;
    lab1:9) finding=not-parallel && cat "$samples/no_parallel.c" ;;
    lab1:11) finding=compile-error && sed 's/float sum = 0;/float sum = 0/' "$samples/rows.c" ;;
    lab4:0 | lab4:4 | lab4:6 | lab4:10) cat "$samples/tiled.cu" ;;
    lab4:1 | lab4:7) sed 's/TILE 16/TILE 32/' "$samples/tiled.cu" ;;
    lab4:2 | lab4:8) cat solutions/lab4-cuda-shared/model.cu ;;
    lab4:3) finding=sum-incomplete && cat "$samples/last_tile_dropped.cu" ;;
    lab4:5) finding=data-race && cat "$samples/second_barrier_missing.cu" ;;
    lab4:9) finding=not-tiled && cat "$samples/no_shared_memory.cu" ;;
    lab4:11) finding=compile-error && sed 's/float sum = 0;/float sum = 0/' "$samples/tiled.cu" ;;
    esac
}

# wrap_up SOURCE NUMBER FOLDER: fills the folder as students do. Sets $state to the status that it should get.
wrap_up() {
    local source=$1 to=$3 kit=$3.kit
    state=graded
    case $(($2 % 11)) in
    0) cp "$source" "$to/Matmul-1.C" ;;
    1) cp "$source" "$to/矩阵 é.c" && echo "My speed-up is <b>near 2</b>." >"$to/writeup.md" ;;
    2) { printf '\357\273\277' && sed 's/$/\r/' "$source"; } >"$to/matmul.c" ;;
    3)
        mkdir -p "$kit/work" "$kit/__MACOSX/work"
        cp "$source" "$kit/work/matmul.c" && echo litter >"$kit/__MACOSX/work/._matmul.c"
        (cd "$kit" && tar -czf inner.tar.gz work && zip -qr "$to/lab.zip" inner.tar.gz __MACOSX)
        ;;
    4)
        mkdir -p "$kit/gemmlab/common" && cp -r Makefile labs "$kit/gemmlab" && cp -r common/base "$kit/gemmlab/common"
        cp "$source" "$kit/gemmlab/labs/lab1-openmp/matmul.c" && tar -C "$kit" -czf "$to/gemmlab.tgz" gemmlab
        ;;
    5) state=ambiguous && cp "$source" "$to/first.c" && { cat "$source" && echo "/* again */"; } >"$to/second.c" ;;
    6) state=missing ;;
    *) cp "$source" "$to/matmul.c" ;;
    esac
    rm -rf "$kit"
}

roster_header() {
    case $1 in
    plain) echo "Student ID,Name,Submitted" ;;
    canvas) printf '%s\n' "Student,ID,SIS User ID,SIS Login ID,Section,Lab 0 (554),Lab 1 (555)" \
        "    Points Possible,,,,,10.00,20.00" ;;
    moodle) printf '\357\273\277%s\n' 'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade",'\
'"Grade can be changed","Last modified (submission)","Last modified (grade)"' ;;
    blackboard) echo '"Last Name","First Name","Username","Student ID","Lab 1 [Total Pts: 50 Score] |9001"' ;;
    git) echo "github_username,roster_identifier,student_repository_name,submission_timestamp" ;;
    esac
}

# describe LAYOUT NUMBER NAME DAY: sets the student's $id, the $prefix of their files, and their roster $row.
describe() {
    local first=${3% *} last=${3#* } late=
    case $1 in
    plain) id=$(printf %05d "$2") prefix=$id/ row="$id,$3,2027-03-0$4 14:22" ;;
    canvas)
        [ "$4" = 1 ] || late=LATE_
        id=$((4000 + $2)) prefix=${last,,}${first,,}_$late${id}_$((90000 + $2))_
        row="\"$last, $first\",$id,00$2,u$2,A,7.00,"
        ;;
    moodle)
        id=$((3000 + $2)) prefix=$3_${id}_assignsubmission_file/
        row="\"Participant $id\",\"$3\",u$2@example.edu,Submitted,,100.00,Yes,\"$4 March 2027, 2:22 PM\",-"
        ;;
    blackboard)
        id=u_$2 prefix="Lab 1_${id}_attempt_2027-03-0$4-14-22-32_" row="\"$last\",\"$first\",\"$id\",\"00$2\",\"\""
        ;;
    git) id=user-$2 prefix=par101-lab1-$id/ row="$id,00$2,par101-lab1-$id,2027-03-0$4 13:22:00 UTC" ;;
    esac
}

# make_class FOLDER LAYOUT COUNT: writes download.zip, roster.csv and course.ini for lab 1, and expected.tsv
# with each student's id, status, first finding and days late. $VARIETY limits how many sources differ.
make_class() {
    local top=$1 layout=$2 number name day file id prefix row state finding
    local names=("Mira Okafor" "Jon Lindqvist" "Zoë Brontë" "明 李" "Ana Núñez" "Sean O'Neill" "Priya Raman")
    mkdir -p "$top/download"
    roster_header "$layout" >"$top/roster.csv"
    printf '%s\n' "[course]" "timezone = Europe/Berlin" "late_penalty = 10%" "[lab1]" "due = 2027-03-01 23:59" \
        >"$top/course.ini"
    for number in $(seq "$3"); do
        name=${names[number % 7]} day=$((number % 4 == 0 ? 2 : 1))
        describe "$layout" "$number" "$name" "$day"
        echo "$row" >>"$top/roster.csv"
        mkdir "$top/files"
        source_for lab1 $((number % ${VARIETY:-1000000})) >"$top/source"
        wrap_up "$top/source" "$number" "$top/files"
        for file in "$top"/files/*; do
            [ -e "$file" ] || continue
            mkdir -p "$(dirname "$top/download/${prefix}x")"
            mv "$file" "$top/download/$prefix${file##*/}"
            [ "$layout" != blackboard ] ||
                printf 'Name: %s (%s)\nAssignment: Lab 1\n' "$name" "$id" >"$top/download/${prefix%_}.txt"
        done
        rmdir "$top/files"
        [ "$state" = graded ] || finding=-
        [ "$state" != missing ] || day=1
        printf '%s\t%s\t%s\t%s\n' "$id" "$state" "$finding" $((day - 1)) >>"$top/expected.tsv"
    done
    (cd "$top/download" && LC_ALL=C.UTF-8 zip -qr ../download.zip .)
}
