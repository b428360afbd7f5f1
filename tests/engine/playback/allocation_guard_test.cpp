#include "tests/support/allocation_guard.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class AllocationGuardTest : public QObject {
    Q_OBJECT

    struct Hoarder : Renderer {
        void setOutputLost(bool /*isLost*/) noexcept override {}
        void render(std::span<StereoFrame> /*out*/) noexcept override {
            kept = kept ? nullptr : std::make_unique<StereoFrame>();
        }
        std::unique_ptr<StereoFrame> kept;
    };

private slots:
    void theGuardSeesEveryFormOfNewAndDelete() {
        const AllocationGuard guard;
        operator delete(operator new(1));
        operator delete[](operator new[](1));
        operator delete(operator new(1, std::nothrow));
        operator delete(operator new(1, std::align_val_t(64)), std::align_val_t(64));
        const std::pair counts(guard.allocations(), guard.frees());
        QCOMPARE(counts, std::pair(4L, 4L));
    }

    void aRendererThatAllocatesFailsTheTest() {
        Hoarder hoarder;
        QEXPECT_FAIL("", "This renderer allocates", Continue);
        renderGuarded(hoarder, {});
        // An expectation that nothing has used up turns this pass into a failure.
        QVERIFY(hoarder.kept);
    }

    void aRendererThatFreesFailsTheTest() {
        Hoarder hoarder;
        hoarder.render({});
        QEXPECT_FAIL("", "This renderer frees", Continue);
        renderGuarded(hoarder, {});
        QVERIFY(!hoarder.kept);
    }
};

CUESTACK_SUITE(AllocationGuardTest)
#include "allocation_guard_test.moc"
