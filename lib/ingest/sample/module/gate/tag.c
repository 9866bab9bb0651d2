#include "tag.h"

#include <string.h>

#include "checks.h"

static unsigned read_u16(const unsigned char *bytes)
{
    return (unsigned)bytes[0] << 8 | bytes[1];
}

/* A frame is two bytes of mass, one byte of length, and the label. Returns -1 if it is malformed. */
int tag_parse(struct tag *tag, const unsigned char *frame, size_t size)
{
    if (size < FRAME_HEADER)
        return -1;

    size_t length = frame[2];
    if (length > size - FRAME_HEADER || !FITS(length, tag->label))
        return -1;

    tag->mass = read_u16(frame);
    memcpy(tag->label, frame + FRAME_HEADER, length);
    tag->label[length] = '\0';
    return 0;
}
