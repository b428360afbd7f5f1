#include "engine/playback/control/inbox.h"

#include "tests/support/suite.h"

namespace cuestack::test {

class InboxTest : public QObject {
    Q_OBJECT

private slots:
    void aPollReturnsThoughReportsComeAsFastAsItTakesThem() {
        using namespace playback;
        ThreadChannel channel({}, 64, false);
        Outbox outbox(channel);
        const StackDirectory stacks(outbox);
        NameSuggester suggester;
        Inbox inbox(channel, stacks, suggester);
        // As the poll lets go of each report another arrives, as from a renderer that never rests.
        int reportsLeft = 1000;
        const Origin origin;
        const std::function<void(const Origin*)> arrive = [&](const Origin* /*spent*/) {
            if (reportsLeft-- > 0) channel.reports.try_enqueue({.origin = OriginPtr(&origin, std::cref(arrive))});
        };
        for (int report = 0; report < 3; ++report) arrive(nullptr);
        const std::size_t first = inbox.poll({}, 0).size();
        reportsLeft = 0;
        const std::size_t second = inbox.poll({}, 0).size();
        QCOMPARE(first, 3U);
        QCOMPARE(second, 3U);
    }
};

} // namespace cuestack::test

using cuestack::test::InboxTest;
CUESTACK_SUITE(InboxTest)
#include "inbox_test.moc"
