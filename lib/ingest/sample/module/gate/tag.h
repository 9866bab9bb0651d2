#ifndef GATE_TAG_H
#define GATE_TAG_H

#include <stddef.h>

#define LABEL_SIZE 16
#define FRAME_HEADER 3

/* What the radio tag on a crate says. */
struct tag {
    unsigned mass;
    char label[LABEL_SIZE];
};

int tag_parse(struct tag *tag, const unsigned char *frame, size_t size);

#endif
