// message: capture it as a Constant
// names: "y"

using namespace dagmatch::infix;
constexpr auto c = var<"c", Constant>;

// clang-format off
#ifdef FAULT
constexpr auto r = rule<"r">(x * y, x << log2(y)); // fault
#else
constexpr auto r = rule<"r">(x * c, x << log2(c));
#endif
// clang-format on

void use(RewritePatternSet &out) { rules(r).in(dialects::Arith).populate(out); }
