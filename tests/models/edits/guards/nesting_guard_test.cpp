#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class NestingGuardTest : public QObject {
    Q_OBJECT

    /// Why the change to `a` is refused, where `b` has the part `a`.
    static QString refusalOfChange(const std::function<void(Cue&)>& change) {
        SmallProject project("\"banks\": [{\"name\": \"main\", \"cues\": {\"a\": {}, \"b\": {}, \"wide\": {}}}]");
        project.edit([&](Catalog& draft, const NameIndex&) {
            draft.cues.update(project.id("b"), [](Cue& cue) { cue.parts = {{.cue = "a"}}; });
            draft.cues.update(project.id("wide"), [](Cue& cue) { cue.parts.resize(1023); });
        });
        project.edit([&](Catalog& draft, const NameIndex&) { draft.cues.update(project.id("a"), change); });
        return project.refusal;
    }
    static std::function<void(Cue&)> nesting(int levels) {
        return [levels](Cue& cue) {
            Cue* part = &cue;
            for (int level = 0; level < levels; ++level) part = &part->parts.emplace_back();
        };
    }

private slots:
    void aCycleThroughAPartOrATailIsRefused() {
        QCOMPARE(refusalOfChange([](Cue& cue) { cue.tail = {{.parts = {{.cue = "B"}}}}; }),
                 "a would be a part of itself.");
    }

    void theLimitsCountInTheCuesThatNameIt() {
        QCOMPARE(refusalOfChange(nesting(15)), "");
        QCOMPARE(refusalOfChange(nesting(16)), "The parts of b would nest deeper than the limit of 16.");
        QCOMPARE(refusalOfChange(nesting(17)), "The limit is 16 levels of parts.");
        QCOMPARE(refusalOfChange([](Cue& cue) { cue.parts.assign(4, {.cue = "wide"}); }),
                 "b would pass the limit of 4096 parts, with their own parts counted.");
    }

    void aPathThatWouldNotReadBackIsRefused() {
        QVERIFY(refusalOfChange([](Cue& cue) { cue.folder = "a//b"; }).contains("is no folder's path"));
    }
};

} // namespace cuestack::test

using cuestack::test::NestingGuardTest;
CUESTACK_SUITE(NestingGuardTest)
#include "nesting_guard_test.moc"
