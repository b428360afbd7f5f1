#include "tests/engine/capi/game.h"
#include "tests/support/allocation_guard.h"

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <cstring>
#include <map>
#include <random>
#include <thread>

namespace cuestack::test {

/// The library's copies last as long as the process, so the tests that need room for one come first.
class OptionTextsTest : public QObject {
    Q_OBJECT

    using List = std::vector<cuestack_option>;

    /// A string as a marshaller passes it: overwritten and freed as the call returns.
    struct Marshalled {
        explicit Marshalled(const std::string& from) : text(new char[from.size() + 1]) {
            std::copy_n(from.c_str(), from.size() + 1, text);
        }
        Marshalled(const Marshalled&) = delete;
        Marshalled& operator=(const Marshalled&) = delete;
        ~Marshalled() {
            for (volatile char* byte = text; *byte != 0; byte = byte + 1) *byte = '#';
            delete[] text;
        }

        char* text;
    };

    static cuestack_option marshalledText(const std::string& key, const std::string& text) {
        return cuestack_text(Marshalled(key).text, Marshalled(text).text);
    }

    /// As "key=text", or the refusal.
    static std::string seenByHandler(const cuestack_option& option) {
        Game game;
        std::string seen;
        game.engine.setTriggerHandler(CUESTACK_TRIGGER_ALL, [&](const cuestack_trigger& trigger) {
            seen = trigger.options->key + std::string("=") + trigger.options->text;
            return true;
        });
        const Status status = cuestack_event(game.engine.handle(), "wind", List{option, {}}.data(), nullptr);
        return status ? seen : status.message;
    }

    /// Enough to fill every store, and to push out all that was recent.
    static void passManyTexts() {
        static int count = 0;
        std::array<char, 200> text{};
        for (const int last = count + 12'000; count < last; ++count) {
            std::snprintf(text.data(), text.size(), "values.%0*d", 2 * (count % 90), count);
            cuestack_text(text.data(), text.data() + 1);
        }
    }

    /// Each helper's option must be heard.
    static void playWithFreedStrings(const std::string& owner) {
        const Game game(Options().offline(), usualCatalog(R"("falloff": [[0, 1], [10, 0]], )"));
        List options;
        options.push_back(cuestack_number(Marshalled("gain_db").text, -20));
        options.push_back(cuestack_position(Marshalled("position").text, 0, 0, 5));
        options.push_back(cuestack_flag(Marshalled("async").text, 1));
        options.push_back(cuestack_integer(Marshalled("identity").text, 7));
        options.push_back(marshalledText("stack", "work"));
        options.push_back(marshalledText("owner", owner));
        options.emplace_back();
        QVERIFY(Status(cuestack_play(game.engine.handle(), "hum", options.data(), nullptr)));
        QVERIFY(isClose(game.level(), 0.5 * 0.1 * 0.5));
        QCOMPARE(game.engine.playsIn("work")->size(), 1U);
        QVERIFY(game.engine.stopAll(Options().owner(owner).identity(7)));
        QVERIFY(isClose(game.level(), 0));
    }

private slots:
    void anOptionOutlivesItsStrings() { playWithFreedStrings("an archer on the northern wall"); }

    void anEarlyOptionLastsForEverThoughItsStringsAreFreed() {
        const std::string text(100, 'e');
        const cuestack_option early = marshalledText("values.early", text);
        passManyTexts();
        QCOMPARE(seenByHandler(early), "values.early=" + text);
    }

    void aLateOptionOutlivesItsStringsToo() {
        passManyTexts();
        for (const std::size_t bytes : {1, 16, 17, 23, 24, 1024}) {
            playWithFreedStrings(std::string(bytes, 'o'));
            const std::string text(bytes, 't');
            const std::string key = "values." + text;
            QCOMPARE(seenByHandler(marshalledText(key, text)), std::string(key).append("=").append(text));
        }
        const Game game;
        cuestack_answer answer;
        const List rank{cuestack_integer(Marshalled("values.rank").text, 3), {}};
        QVERIFY(Status(cuestack_event(game.engine.handle(), "won", rank.data(), &answer)));
        QCOMPARE(answer.trigger, 3);
    }

    void aListOfAProgramThatKeepsItsStringsLastsForEver() {
        passManyTexts();
        const std::string key = "values.kept late";
        const std::string text(3000, 'k');
        const cuestack_option kept = cuestack_text(key.c_str(), text.c_str());
        QCOMPARE(kept.text, text.c_str());
        passManyTexts();
        QCOMPARE(seenByHandler(kept), key + '=' + text);
    }

    void aLateListThatIsInUseLastsThoughItsStringsAreFreed() {
        passManyTexts();
        const Game game;
        const List options{marshalledText("owner", std::string(40, 'u')), {}};
        for (int count = 0; count < 3000; ++count) {
            cuestack_text("owner", (std::string(1000, 'x') + std::to_string(count)).c_str());
            if (count % 100 == 0) QVERIFY(Status(cuestack_stop_all(game.engine.handle(), options.data())));
        }
    }

    void aLongTextThatWasFreedAndThenForgottenIsRefused() {
        passManyTexts();
        constexpr std::size_t pageBytes = 4096;
        auto* page =
            static_cast<char*>(mmap(nullptr, pageBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        std::memset(page, 'f', 100);
        const cuestack_option forgotten = cuestack_text("owner", page);
        passManyTexts();
        page[50] = 'g';
        QVERIFY(seenByHandler(forgotten).starts_with("the text of the option \"owner\" was freed"));
        QCOMPARE(mprotect(page, pageBytes, PROT_NONE), 0);
        QVERIFY(seenByHandler(forgotten).starts_with("the text of the option \"owner\" was freed"));
        munmap(page, pageBytes);
    }

    void aGameMayPointAnOptionAtOtherStrings() {
        passManyTexts();
        for (const char* text : {"short and new", "new, and too long for the option to hold"}) {
            cuestack_option option = cuestack_text("values.before", text);
            option.key = "values.after";
            option.text = "other";
            QCOMPARE(seenByHandler(option), "values.after=other");
        }
    }

    void anOptionMayHaveRubbishInItsUnusedMembers() {
        cuestack_option option;
        std::memset(&option, 0x5a, sizeof option);
        option.key = "owner";
        option.type = CUESTACK_OPTION_TEXT;
        option.text = "filled in by the game";
        QCOMPARE(seenByHandler(option), "owner=filled in by the game");
    }

    void noNumberOfTextsAllocates() {
        const AllocationGuard guard;
        passManyTexts();
        QCOMPARE(guard.allocations(), 0);
    }

    void listsAreBuiltOnManyThreadsAndUsedOnAnother() {
        const auto textOf = [](std::size_t thread, std::size_t index) {
            return std::string(index % 50, 'w') + std::to_string(thread) + ' ' + std::to_string(index);
        };
        std::array<List, 4> lists;
        {
            std::vector<std::jthread> threads;
            threads.reserve(lists.size());
            for (std::size_t thread = 0; thread < lists.size(); ++thread)
                threads.emplace_back([&, thread] {
                    for (std::size_t index = 0; index < 250; ++index)
                        lists[thread].push_back(
                            marshalledText("values." + std::to_string(index), textOf(thread, index)));
                    lists[thread].emplace_back();
                });
        }
        Game game;
        for (std::size_t thread = 0; thread < lists.size(); ++thread) {
            std::size_t right = 0;
            game.engine.setTriggerHandler(CUESTACK_TRIGGER_ALL, [&](const cuestack_trigger& trigger) {
                while (trigger.options[right].key && trigger.options[right].text == textOf(thread, right)) ++right;
                return true;
            });
            QVERIFY(Status(cuestack_event(game.engine.handle(), "wind", lists[thread].data(), nullptr)));
            QCOMPARE(right, 250U);
        }
    }

    void cppOptionsHoldTheLastOfEachKeyThroughGrowthAndCopies() {
        std::mt19937 random(1);
        Options options;
        std::map<std::string, std::string> expected;
        for (int step = 0; step < 500; ++step) {
            const std::string name = std::to_string(random() % (1 + step / 10));
            std::string text(random() % 90, static_cast<char>('a' + step % 26));
            const bool isOwnText = step % 7 == 6;
            if (isOwnText) text = options.data()->text;
            options.value(name, isOwnText ? options.data()->text : text.c_str());
            expected["values." + name] = text;
            if (step % 5 == 0) options = Options(options);
            std::map<std::string, std::string> held;
            for (const cuestack_option* option = options.data(); option->key; ++option)
                held[option->key] = option->text;
            QCOMPARE(held, expected);
            QCOMPARE(options.list().size(), expected.size() + 1);
        }
    }

    void cppOptionsTakeWhateverBecomesAString() {
        struct Name {
            operator std::string() const { return "a name that is made as it is asked for"; }
        };
        QCOMPARE(Options().owner(Name()).data()->text, "a name that is made as it is asked for");
        QCOMPARE(Options().scenario(std::filesystem::path("a/b.json")).data()->text, "a/b.json");
        QCOMPARE(Options().scope({"abc", 2}).data()->text, "ab");
        QCOMPARE(Options().owner(0).data()->type, CUESTACK_OPTION_INTEGER);
    }
};

} // namespace cuestack::test

using cuestack::test::OptionTextsTest;
CUESTACK_SUITE(OptionTextsTest)
#include "option_texts_test.moc"
