/* The controller of the depot's gate. The antenna is on standard input, one frame for each read. */
#include <stdio.h>
#include <unistd.h>

#include "lane.h"
#include "tag.h"

static void handle_frame(struct lane *lane, const unsigned char *frame, size_t size)
{
    struct tag tag;
    if (tag_parse(&tag, frame, size) != 0) {
        puts("REJECT");
        return;
    }
    lane_admit(lane, &tag);
    printf("ADMIT %s\n", tag.label);
}

int main(void)
{
    struct lane lane = {0};
    unsigned char frame[FRAME_HEADER + 255];
    ssize_t size;
    while ((size = read(STDIN_FILENO, frame, sizeof frame)) > 0)
        handle_frame(&lane, frame, (size_t)size);
    printf("TOTAL %lu kg\n", lane.mass);
    lane_clear(&lane);
    return 0;
}
