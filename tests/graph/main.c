#include "graph/tests.h"

int main(void) {
    return test_files() + test_graphs() + test_flips() + test_cores() + test_halves() > 0;
}
