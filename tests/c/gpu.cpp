// Prints the report of a batch on the GPU, or why there is none.
#include <iostream>

#include "check.hpp"

int main() try {
    warsim::Simulator simulator;
    CHECK(!simulator.open_gpu().empty());
    std::cout << simulator.batch(warsim::Batch(1000).seed(7).kernel(warsim::Kernel::Gpu));
} catch (const std::exception &error) {
    std::cout << error.what();
}
