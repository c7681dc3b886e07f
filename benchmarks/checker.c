/* The baseline: a plain checker on scanf, for one wording. Usage: checker DISKS < trace */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    int disks = atoi(argv[1]), piles[3][65], heights[3] = {0}, disk;
    long long moves = 0;
    char from, to;
    for (int size = disks; size > 0; size--) piles[0][heights[0]++] = size;

    while (scanf(" Move disk %d from rod %c to rod %c", &disk, &from, &to) == 3) {
        unsigned source = from - 'A', target = to - 'A';
        moves++;
        if (source > 2 || target > 2 || source == target || !heights[source] ||
            piles[source][heights[source] - 1] != disk ||
            (heights[target] && piles[target][heights[target] - 1] < disk)) {
            printf("illegal at move %lld\n", moves);
            return 1;
        }
        piles[target][heights[target]++] = piles[source][--heights[source]];
    }
    int optimal = heights[2] == disks && moves == (1LL << disks) - 1;
    puts(optimal ? "optimal" : "legal");
    return !optimal;
}
