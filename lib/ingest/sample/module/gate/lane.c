#include "lane.h"

#include <stdlib.h>

#include "checks.h"

void lane_admit(struct lane *lane, const struct tag *tag)
{
    struct arrival *arrival = malloc(sizeof *arrival);
    REQUIRE(arrival);

    arrival->tag = *tag;
    arrival->next = lane->newest;
    lane->newest = arrival;
    lane->mass += tag->mass;
}

void lane_clear(struct lane *lane)
{
    while (lane->newest) {
        struct arrival *next = lane->newest->next;
        free(lane->newest);
        lane->newest = next;
    }
    lane->mass = 0;
}
