# make builds build/cbc. What it compiles and links programs with lies beside it, and is found from its own path.
BUILD ?= build
CFLAGS ?= -O3
# The search uses the bit and vector instructions of this processor. Set ARCH= to build for any of its family.
ARCH ?= -march=native
PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define VERSION "\(.*\)".*/\1/p' segments/base/options.c)

WARNINGS = -Wall -Wextra -Wshadow -Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wundef
LANGUAGE = -std=gnu23 -D_GNU_SOURCE -I. -Isegments
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard $(1)))
COMMAND = $(filter-out %/manual/fill.o, \
    $(call objects,cbc/*.c cbc/*/*.c ltl/*.c segments/base/*.c segments/types/elf.c segments/report/traces/trace.c))
RUN = $(call objects,segments/run/*.c)
MACHINE = $(call objects,segments/machine/*.c segments/machine/*/*.c segments/libc/*.c segments/threads/*.c)
SEARCH = $(call objects,segments/tableau/*.c segments/tableau/*/*.c segments/simulation/*.c ltl/cycles/*.c)
TABLEAU = $(MACHINE) $(SEARCH) $(call objects,segments/base/*.c segments/types/*.c segments/report/*.c \
    segments/report/*/*.c segments/explorer/*.c)
FILL = $(call objects,cbc/manual/fill.c segments/base/*.c)

# What lies beside the command, here and when it is installed.
SUPPORT = libcbc-run.a libcbc-tableau.a \
    $(addprefix include/,cbc.h cbc_abi.h cbc_timing.h check/assert.h check/stdatomic.h)

.PHONY: all clean install uninstall dist
.DELETE_ON_ERROR:
all: $(addprefix $(BUILD)/,cbc $(SUPPORT) cbc.1 cbc.bash)

$(BUILD)/cbc: $(COMMAND)
$(BUILD)/fill: $(FILL)
$(BUILD)/cbc $(BUILD)/fill:
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(BUILD)/libcbc-run.a: $(RUN)
$(BUILD)/libcbc-tableau.a: $(TABLEAU)
$(BUILD)/%.a:
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/include/%.h: segments/%.h
	install -D -m 644 $< $@

$(BUILD)/cbc.1 $(BUILD)/cbc.bash: $(BUILD)/%: cbc/manual/%.in $(BUILD)/fill
	$(BUILD)/fill $(VERSION) <$< >$@

# A fault finds the program's line by following frame pointers up from the machine, whose frames lie on the program's
# stacks and are abandoned there, which AddressSanitizer cannot follow.
$(MACHINE): TUNING = -fno-omit-frame-pointer -U_FORTIFY_SOURCE -fno-sanitize=address
$(SEARCH): TUNING = $(ARCH) -funroll-loops
$(BUILD)/objects/%.o: %.c | $(BUILD)/objects
	@mkdir -p $(@D)
	$(COMPILE) $(TUNING) -MMD -MP -c $< -o $@

# This header refuses an old compiler by name, before -std=gnu23 puzzles it.
$(BUILD)/objects:
	@$(CC) -E segments/base/basics.h >/dev/null
	@mkdir -p $@

clean:
	$(RM) -r $(BUILD)

# The shell takes the destination from its environment, so that no character in it needs quoting.
install uninstall: export ROOT = $(if $(filter ~%,$(firstword $(DESTDIR)$(PREFIX))), \
    $(error Your shell did not expand the ~ in $(DESTDIR)$(PREFIX): write $$HOME),$(DESTDIR)$(PREFIX))
MAN_PAGE = share/man/man1/cbc.1
COMPLETION = share/bash-completion/completions/cbc

install: all
	install -D $(BUILD)/cbc "$$ROOT/lib/cbc/cbc"
	for file in $(SUPPORT); do install -D -m 644 $(BUILD)/$$file "$$ROOT/lib/cbc/$$file" || exit; done
	install -D -m 644 $(BUILD)/cbc.1 "$$ROOT/$(MAN_PAGE)"
	install -D -m 644 $(BUILD)/cbc.bash "$$ROOT/$(COMPLETION)"
	umask 022 && mkdir -p "$$ROOT/bin"
	ln -sfrT "$$ROOT/lib/cbc/cbc" "$$ROOT/bin/cbc"

uninstall:
	$(RM) $(patsubst %,"$$ROOT/%",bin/cbc $(addprefix lib/cbc/,cbc $(SUPPORT)) $(MAN_PAGE) $(COMPLETION))
	[ ! -d "$$ROOT/lib/cbc" ] || find "$$ROOT/lib/cbc" -type d -empty -delete

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/cbc-$(VERSION).tar.gz --transform 's,^,cbc-$(VERSION)/,S' --sort=name --owner=root:0 \
	    --group=root:0 --exclude=build Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy .gitignore \
	    cbc segments ltl examples tests eval docs

-include $(wildcard tests/rules.mk eval/rules.mk)
-include $(patsubst %.o,%.d,$(COMMAND) $(RUN) $(TABLEAU) $(FILL))
