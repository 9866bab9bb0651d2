#ifndef GATE_CHECKS_H
#define GATE_CHECKS_H

/* Lowers the barrier, reports the fault and ends the program. */
void gate_halt(const char *file, int line);

#define REQUIRE(condition) \
    do { \
        if (!(condition)) \
            gate_halt(__FILE__, __LINE__); \
    } while (0)

#define FITS(length, field) ((length) <= sizeof(field))

#endif
