/* Sums a count of integers with a byte loop that checks nothing. */
#include <stdio.h>

static char buffer[1 << 16];
static char *next, *end;

static inline int next_byte(void) {
    if (next == end) {
        next = buffer;
        end = buffer + fread(buffer, 1, sizeof buffer, stdin);
        if (next == end) return EOF;
    }
    return *next++;
}

static inline unsigned long long next_integer(void) {
    int byte = next_byte();
    while (byte == ' ' || byte == '\n') byte = next_byte();
    int negative = byte == '-';
    if (negative) byte = next_byte();
    unsigned long long value = 0;
    for (; byte >= '0'; byte = next_byte()) value = value * 10 + (byte - '0');
    return negative ? -value : value;
}

int main(void) {
    unsigned long long sum = 0;
    for (unsigned long long count = next_integer(); count > 0; count--) sum += next_integer();
    printf("%lld\n", (long long)sum);
}
