/* Linked into each C and C++ program, so that it behaves as at the student's own console. */
#include <stdio.h>
#include <stdlib.h>

/* Output goes out a line at a time, so that a crash loses no move, and a prompt before a read. */
__attribute__((constructor)) static void go_by_lines(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setvbuf(stdin, NULL, _IOLBF, 0);
}

/* Students call it to pause, clear or colour the screen. In a loop, a real shell takes minutes. */
__attribute__((weak)) int system(const char *command) { return 0; }

/* Compilers for DOS and Windows link these even if conio.h is not included. */
__attribute__((weak)) int getch(void) { return '\r'; }
__attribute__((weak)) void clrscr(void) {}
