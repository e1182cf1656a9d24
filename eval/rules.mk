# make eval prints every table but the two of make eval-large.
# EVAL='--no-peers suite philosophers-8' gives options, sections or models.
HARNESS = $(call objects,eval/*.c tests/runner/file.c tests/runner/words.c segments/run/welch.c \
    segments/base/alloc.c segments/base/json_reader.c)

.PHONY: eval eval-large
eval eval-large: all $(BUILD)/run-eval
	@BUILD=$(BUILD) $(BUILD)/run-eval $(if $(filter eval-large,$@),--large) $(EVAL)

# make races sets cbc's verdicts on tests/races beside Helgrind's and ThreadSanitizer's. RUNS=N runs each peer N times.
.PHONY: races
races: all
	@CC='$(CC)' sh eval/races.sh $(BUILD)/cbc

# make timing repeats the examples of the test of timing. RUNS=N and COMPILERS='gcc clang-22' say how.
.PHONY: timing
timing: all
	@sh eval/timing.sh $(BUILD)/cbc

test: $(BUILD)/run-eval
$(BUILD)/run-eval: $(HARNESS)
	$(COMPILE) $(LDFLAGS) $^ -lm -o $@

-include $(HARNESS:.o=.d)
