#include "tests/fuzz/targets/fuzz_targets.h"
#include "tests/support/suite.h"

namespace cuestack::test {

/// A target throws when its parser breaks a promise, which fails the test.
class FuzzReplayTest : public QObject {
    Q_OBJECT

private slots:
    void seedsAreAcceptedAndTheirDamagedFormsAreSurvived() {
        for (const FuzzTarget& target : fuzzTargets())
            for (const std::string& seed : target.seeds) {
                QVERIFY2(target.run(seed), target.name);
                for (std::size_t at = 0; at < seed.size(); at += 1 + seed.size() / 200) {
                    target.run(seed.substr(0, at));
                    target.run(std::string(seed).replace(at, 1, 1, '\xFF'));
                }
            }
    }
};

CUESTACK_SUITE(FuzzReplayTest)

} // namespace cuestack::test

#include "fuzz_replay_test.moc"
