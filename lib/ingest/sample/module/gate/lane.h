#ifndef GATE_LANE_H
#define GATE_LANE_H

#include "tag.h"

struct arrival {
    struct tag tag;
    struct arrival *next;
};

/* The crates that have passed the gate, newest first. */
struct lane {
    struct arrival *newest;
    unsigned long mass;
};

void lane_admit(struct lane *lane, const struct tag *tag);
void lane_clear(struct lane *lane);

#endif
