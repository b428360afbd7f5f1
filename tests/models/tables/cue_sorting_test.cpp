#include "models/tables/cue_sorting.h"
#include "tests/support/suite.h"

#include <random>

namespace cuestack::test {

class CueSortingTest : public QObject {
    Q_OBJECT

private slots:
    void filesSortAsTheirTextDoesAndTiesKeepTheirOrder() {
        std::mt19937 random(1);
        const std::array pieces{"a", "b", "steps/", "footstep", "\u00e9"};
        RecordTable<Cue> all;
        for (int count = 0; count < 2000; ++count) {
            std::string file;
            for (auto left = random() % 6; left > 0; --left) file += pieces[random() % pieces.size()];
            all.add({.clips = file.empty() ? std::vector<Clip>() : std::vector<Clip>{{.file = file}}});
        }
        all.remove(CueId(7));
        const auto fileOf = [&](CueId id) { return all[id].clips.empty() ? "" : all[id].clips.front().file; };
        for (const Qt::SortOrder order : {Qt::AscendingOrder, Qt::DescendingOrder}) {
            std::vector<CueId> sorted = all.ids();
            std::ranges::shuffle(sorted, random);
            std::vector<CueId> expected = sorted;
            std::ranges::stable_sort(expected, [&](CueId a, CueId b) {
                return order == Qt::AscendingOrder ? fileOf(a) < fileOf(b) : fileOf(b) < fileOf(a);
            });
            sortByFile(sorted, all, order);
            QVERIFY(sorted == expected);
        }
    }
};

} // namespace cuestack::test

using cuestack::test::CueSortingTest;
CUESTACK_SUITE(CueSortingTest)
#include "cue_sorting_test.moc"
