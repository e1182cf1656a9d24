# make test runs every test. TESTS='tests/heap examples/peterson.cbc' picks some.
RUNNER = $(call objects,tests/runner/*.c segments/base/alloc.c segments/base/json_reader.c)

.PHONY: test
test: all $(BUILD)/run-tests
	@BUILD=$(BUILD) $(BUILD)/run-tests $(TESTS)

$(BUILD)/run-tests: $(RUNNER)
	$(COMPILE) $(LDFLAGS) $^ -o $@

-include $(RUNNER:.o=.d)

# What tests/reference runs. Each object is linked in place of the tableau's main.
REFERENCE = $(addprefix $(BUILD)/reference/,search.o judge.o lifted.o \
    generate checksums arithmetic store shuffles forecast welch interleave)
test: $(REFERENCE)

$(BUILD)/reference/search.o: $(call objects,tests/reference/lib/reference.c tests/reference/lib/graph.c)
$(BUILD)/reference/judge.o: $(call objects, \
    $(patsubst %,tests/reference/lib/%.c,judge witness closure claim fairness cycles graph))
$(BUILD)/reference/lifted.o: $(call objects,tests/reference/lib/lifted.c)
$(filter %.o,$(REFERENCE)):
	@mkdir -p $(@D)
	$(LD) -r $^ -o $@

$(BUILD)/reference/generate: $(call objects,tests/reference/lib/generate.c tests/reference/lib/grammar.c)
$(BUILD)/reference/checksums: $(call objects,tests/reference/lib/checksums.c tests/reference/lib/grammar.c)
$(BUILD)/reference/arithmetic: $(call objects,tests/reference/lib/arithmetic.c tests/reference/lib/grammar.c)
$(BUILD)/reference/store: $(call objects,tests/reference/lib/store.c) $(BUILD)/libcbc-tableau.a
$(BUILD)/reference/shuffles: $(call objects,tests/reference/lib/shuffles.c) $(BUILD)/libcbc-tableau.a
$(call objects,tests/reference/lib/shuffles.c): TUNING = $(ARCH)
$(BUILD)/reference/forecast: $(call objects,tests/reference/lib/forecast.c segments/tableau/forecast.c \
    segments/base/alloc.c)
$(BUILD)/reference/welch: $(call objects,tests/reference/lib/welch.c segments/run/welch.c)
$(BUILD)/reference/interleave: $(call objects,tests/reference/lib/interleave.c tests/reference/lib/scripts.c \
    segments/base/intern.c segments/base/alloc.c)
$(filter-out %.o,$(REFERENCE)):
	@mkdir -p $(@D)
	$(COMPILE) $(LDFLAGS) $^ -lm -o $@

-include $(patsubst %.o,%.d,$(call objects,tests/reference/lib/*.c))

# What tests/automata runs. make ltlcross needs Spot's commands on PATH.
test: $(BUILD)/automata/lassos

$(BUILD)/automata/lassos: $(call objects,tests/automata/lib/lassos.c) $(filter-out %/cbc/main.o,$(COMMAND))
	@mkdir -p $(@D)
	$(COMPILE) $(LDFLAGS) $^ -o $@

.PHONY: ltlcross
ltlcross: $(BUILD)/cbc
	@tests/automata/lib/ltlcross $(abspath $<)

-include $(patsubst %.o,%.d,$(call objects,tests/automata/lib/*.c))

# make test-page needs chromium on PATH.
.PHONY: test-page
test-page: all
	@CBC=$(abspath $(BUILD)/cbc) tests/explorer/lib/browse
