// Exceptions, virtual bases, pointers to members and run-time types, across a module boundary.
#include "module.h"

struct Error {
    int code;
    const char *reason;
};

struct Named {
    const char *name = "nameless";
    virtual int legs() const {
        return 0;
    }
    virtual ~Named() {}
};

struct Walker : virtual Named {
    int pace = 3;
    int legs() const override {
        return 4;
    }
};

struct Swimmer : virtual Named {
    double depth = 2.5;
    virtual double dive(double more) {
        return depth += more;
    }
};

struct Report {
    long counts[4];
    const Named *subject;
};

namespace {
struct Trace {
    const char *name;
    ~Trace() {
        printf("left %s\n", name);
    }
};

struct Otter : Walker, Swimmer {
    Otter() {
        name = "otter";
    }
    double dive(double more) override {
        Trace trace{"dive"};
        if (more > 10)
            throw Error{pace, "too deep"};
        return Swimmer::dive(more * 2);
    }
};

const Otter resident;

Named *create(int kind) {
    Trace trace{"create"};
    if (kind < 0)
        throw kind;
    return kind ? static_cast<Named *>(new Otter) : new Walker;
}

Report describe(const Named &named, int (Named::*count)() const, const int Walker::*field) {
    const auto *walker = dynamic_cast<const Walker *>(&named);
    return {{(named.*count)(), walker ? walker->*field : -1, resident.legs()}, &named};
}

const struct Table {
    Named *(*create)(int);
    Report (*describe)(const Named &, int (Named::*)() const, const int Walker::*);
} table = {create, describe};

template <typename Action> void attempt(Action action) {
    try {
        Trace trace{"attempt"};
        action();
    } catch (const Error &error) {
        printf("caught %d, %s\n", error.code, error.reason);
    } catch (...) {
        try {
            throw;
        } catch (int number) {
            printf("caught %d\n", number);
        }
    }
}

void test(const void *functions) {
    const Table *other = static_cast<const Table *>(functions);
    for (int kind = -1; kind < 2; kind++)
        attempt([&] {
            Named *named = other->create(kind);
            Report report = other->describe(*named, &Named::legs, &Walker::pace);
            printf("%s %ld %ld\n", report.subject->name, report.counts[0], report.counts[1]);
            if (auto *swimmer = dynamic_cast<Swimmer *>(named))
                for (double more = 4;; more *= 2)
                    printf("%g\n", swimmer->dive(more));
            delete named;
        });
}
} // namespace

REGISTER(test, table)
