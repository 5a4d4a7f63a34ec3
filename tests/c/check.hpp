// Assertions for the C++ tests.
#ifndef CHECK_HPP
#define CHECK_HPP

#include <warsim.hpp>

#include "check.h"

// What the work throws. It has the status WARSIM_OK if the work throws nothing.
template <class Work> warsim::Error error_of(Work work) {
    try {
        work();
    } catch (const warsim::Error &error) {
        return error;
    }
    return {WARSIM_OK, ""};
}

inline warsim::Card parse_card(const char *text) { return warsim::parse_cards(text).at(0); }

template <class Work> warsim_status status_of(Work work) { return error_of(work).status(); }

#endif
