// The compiled part of {fmt}, so that only its headers are needed.
#include <fmt/format-inl.h>

template char fmt::detail::decimal_point_impl<char>(locale_ref);
template fmt::detail::thousands_sep_result<char> fmt::detail::thousands_sep_impl<char>(locale_ref);
