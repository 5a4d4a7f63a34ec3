// What the lists of added members are written with.
#pragma once

#include <warsim.hpp>

using namespace warsim;
using std::optional, std::size_t, std::string, std::uint32_t, std::uint64_t, std::vector;
using Bytes = vector<std::uint8_t>;
using Cards = vector<Card>;
using Sizes = vector<size_t>;

// Giving the type picks one of several overloads, so a later release can add others.
template <class Type, class Class> constexpr bool has_type(Type Class::*) { return true; }
template <class Type> constexpr bool has_type(Type *) { return true; }
template <class T> const T &any();

#define HAS(name, ...) static_assert(has_type<__VA_ARGS__>(&name))
#define GIVES(type, ...) static_assert(std::is_same_v<decltype(__VA_ARGS__), type>)
#define VALUE(name, number) static_assert(static_cast<int>(name) == (number))

template <class... T> constexpr bool compare = (... && std::is_same_v<
    decltype(std::pair(any<T>() == any<T>(), any<T>() != any<T>())), std::pair<bool, bool>>);
template <class... T> constexpr bool print = (... && std::is_same_v<
    decltype(std::declval<std::ostream &>() << any<T>()), std::ostream &>);
