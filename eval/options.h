/* options.h: what the command line asks for. main.c sets it once. */
#ifndef EVAL_OPTIONS_H
#define EVAL_OPTIONS_H

typedef struct {
    bool large;          /* the large and liveness sections, in place of all others */
    bool estimates;      /* judge --estimate, in place of all sections */
    bool no_peers;       /* cbc alone */
    bool prepare;        /* compile and tune, but measure nothing */
    bool race;           /* race SPIN's settings again */
    bool trial;          /* each model at its trial size */
    const char *compare; /* another build's folder, or null */
} Options;

extern Options options;

#endif
