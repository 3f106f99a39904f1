// The IR that only C++ brings, without a header: exceptions, vtables, comdats, guards and thunks.
struct Resource {
  Resource();
  Resource(const Resource&);
  ~Resource();
  int handle;
};
void mayThrow(Resource);

struct Base {
  virtual ~Base() {}
  virtual int value(int) const { return 1; }
};
struct Other {
  virtual Resource make(Resource) = 0;
};
struct Derived : virtual Base, Other {
  Derived();
  int value(int x) const override { return x + stored; }
  Resource make(Resource from) override { return from; }
  int stored = 3;
};
Derived::Derived() {}

template <class T>
T& single() {
  static T instance;
  return instance;
}

inline int shared = 4;
thread_local Resource perThread;
Resource global;

int handle(Base* base, int (Base::*member)(int) const) noexcept {
  try {
    Resource local;
    mayThrow(local);
    if (!dynamic_cast<Derived*>(base)) throw 7;
  } catch (int code) {
    return code;
  } catch (...) {
    delete[] new Resource[shared];
  }
  return [&](auto x) { return (base->*member)(x) + single<Derived>().stored; }(perThread.handle);
}
