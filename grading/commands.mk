# The instructor's commands. docs/instructors.md explains them.
GRADER := $(BUILD)/bin/gemmlab-grade

JUDGE_SETTINGS := BACKEND MAX_THREADS SANDBOX SANDBOX_SHOW
SLURM_SETTINGS := SLURM PARTITION GPUS CPUS TASKS EXCLUSIVE SBATCH
CLASS_SETTINGS := SUBMISSIONS RESULTS ROSTER COURSE COLUMN LAYOUT REPO_PREFIX JOBS

# Common words, which a shell may hold for other reasons. Nobody must lose the sandbox that way.
COMMAND_LINE_ONLY += SANDBOX COLUMN LAYOUT JOBS DEST $(SLURM_SETTINGS)
unexport $(JUDGE_SETTINGS) $(SLURM_SETTINGS) $(CLASS_SETTINGS) STUDENT DEST

.PHONY: grader grade regrade calibrate gradescope autolab bench-grading

grader:
	@$(call build,grader) || { echo "The grader needs the packages that \`make setup\` installs." >&2; exit 2; }

grade: grader
	@exec $(GRADER) $@ $(call pass,LAB SEED SPEED $(CLASS_SETTINGS) $(JUDGE_SETTINGS) $(SLURM_SETTINGS))

regrade: grader
	@exec $(GRADER) $@ $(call pass,STUDENT RESULTS SRC SANDBOX SANDBOX_SHOW)

calibrate: grader
	@exec $(GRADER) $@ $(call pass,LAB COURSE $(JUDGE_SETTINGS))

gradescope autolab: grader
	@exec $(GRADER) $@ DEST=$(BUILD)/$@ $(call pass,LAB COURSE SANDBOX DEST)

bench-grading: grader
	@env BUILD=$(BUILD) $(call pass,STUDENTS CLASS_LAB LARGE_CLASS) bash grading/tests/bench.sh
