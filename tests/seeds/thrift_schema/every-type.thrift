namespace java seed
const i16 LIMIT = 0x10
typedef i32 Count
enum Kind { X, Y = 5 }
union Choice { 1: string a; 2: double b }
struct All {
  1: required bool a = true,
  2: optional i8 b,
  3: i16 c = LIMIT,
  4: Count d,
  5: i64 e (note = "x"),
  6: double f = 1.5e3,
  7: string g = 'x',
  8: binary h,
  9: uuid i,
  10: list<set<Kind>> j,
  11: map<string, list<bool>> k = {"a": [true]},
  12: map<Kind, Choice> l,
  40: optional All m,
}
