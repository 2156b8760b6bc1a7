#include "helpers.h"

int main(void) {
    return timing_tests() + fetch_tests() + bus_tests() + variant_tests() + enable_tests() +
               host_tests() + span_tests() >
           0;
}
