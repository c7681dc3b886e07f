/* The baseline: the recursive solution on printf. Usage: solver DISKS */
#include <stdio.h>
#include <stdlib.h>

static void hanoi(int disks, char source, char target, char spare) {
    if (!disks) return;
    hanoi(disks - 1, source, spare, target);
    printf("Move disk %d from rod %c to rod %c\n", disks, source, target);
    hanoi(disks - 1, spare, target, source);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    hanoi(atoi(argv[1]), 'A', 'C', 'B');
    return 0;
}
