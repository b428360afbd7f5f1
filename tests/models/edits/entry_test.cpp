#include "engine/catalog/records.h"
#include "models/document/document.h"
#include "models/edits/entry.h"
#include "tests/support/german_locale.h"
#include "tests/support/suite.h"

#include <random>

using namespace cuestack;
using namespace cuestack::test;

namespace {

const FieldInfo& fieldKeyed(const QString& key) {
    if (key == "limit") return fieldOf<Stack>("limit");
    if (key == "async") return fieldOf<Track>("async");
    if (key == "end_frame") return fieldOf<Clip>("end_frame");
    return fieldOf<Cue>(key.toStdString());
}

/// The value as it would be saved, or the refusal.
QString outcomeOfTyping(const QString& key, const QString& typed, const Value& old = 0.1) {
    try {
        const FieldInfo& field = fieldKeyed(key);
        return QString::fromStdString(writeJsonLine(toJson(applied(field, parseEntry(field, typed), old))));
    } catch (const EditRefused& refusal) {
        return refusal.what();
    }
}

} // namespace

class EntryTest : public QObject {
    Q_OBJECT

private slots:
    void typedTextGivesItsValue_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QStringList>("spellings");
        QTest::addColumn<QString>("saved");
        const auto row = [](const char* key, const char* saved, const QStringList& spellings) {
            QTest::addRow("%s %s", key, saved) << key << spellings << saved;
        };
        row("gain_db", "-3.5",
            {"-3.5", "-3,5", " -3,5 dB ", "-3.500DB", "−3.5", "– 3,5\u00A0dB", "－３．５", "-35e-1", "-=3,6"});
        row("gain_db", "3", {"3", "+3", "3.", "+= 2.9 dB"});
        row("gain_db", "0.3", {".3", ",3", "+=0.2", "-=-0.2"});
        row("gain_db", "-96", {"-inf", "-∞ dB", "-=200"});
        row("gain_db", "0", {"", "-0"});
        row("pan", "-1", {"L100", "l", "left", "-1", "-100", "100 L"});
        row("pan", "0", {"C", "centre", "L0", "0"});
        row("pan", "-0.07", {"L7", "l 7%", "7L", "-7", "-0,07", "-7 %", "+=L17", "-=17"});
        row("pan", "0.11", {"R11", "+=1", "-=L1"});
        row("pan", "1", {"R100", "R", "1", "+=R100"});
        row("pitch_st", "-0.35", {"-0.35 st", "-35 cents"});
        row("fade_in_ms", "1005", {"1005 ms", "1,005 s", "1.005sec", "1 005"});
        row("fade_in_ms", "0.125", {"0,125"});
        row("end_frame", "1234567", {"1234567 frames", "1\u202F234\u202F567"});
        row("limit", "null", {"", "No limit", "none", "null"});
        row("limit", "0", {"0"});
        row("loop", "true", {"yes", "TRUE", "On", "1", "x"});
        row("loop", "false", {"no", "False", "0", ""});
        row("async", "null", {"", "as the stack"});
        row("stack", "\"none\"", {" none "});
        row("bus", "\"master\"", {""});
    }
    void typedTextGivesItsValue() {
        QFETCH(QString, key);
        QFETCH(QStringList, spellings);
        QFETCH(QString, saved);
        for (const QString& typed : spellings)
            QCOMPARE(typed + " is " + outcomeOfTyping(key, typed), typed + " is " + saved);
    }

    void doubtfulTextIsRefusedWithWhatToTypeInstead() {
        for (const QString typed : {"loud", "3 5", "1.2.3", "3 ms", "L3", "--3", "nan", "inf", "-info", "1e999", "+="})
            QCOMPARE(outcomeOfTyping("gain_db", typed), "Gain cannot be \"" + typed + "\". Type a number.");
        for (const QString typed : {"L-20", "L20R", "20 dB"})
            QCOMPARE(outcomeOfTyping("pan", typed), "Pan cannot be \"" + typed + "\". Type L100 to R100, or C.");
        for (const QString typed : {"1,500", "1.500 ms", "+=1,500"})
            QVERIFY(outcomeOfTyping("fade_in_ms", typed).endsWith("could mark thousands or decimals."));
        QCOMPARE(outcomeOfTyping("loop", "maybe"), "Loop cannot be \"maybe\". Type yes or no.");
        QCOMPARE(outcomeOfTyping("gain_db", "25"), "Gain must be a number from -96 to 24, not 25.");
        QCOMPARE(outcomeOfTyping("pan", "L150"), "Pan must be from L100 to R100, not L150.");
        QCOMPARE(outcomeOfTyping("limit", "2,5"), "Limit must be a whole number from 0 to 1000000, not 2.5.");
    }

    void anOffsetLeavesAnUnsetValueUnset() { QCOMPARE(outcomeOfTyping("limit", "+=3", {}), "null"); }

    void valuesAreShownRoundedAndWithTheirUnit() {
        const auto shown = [](const char* key, const Value& value) { return displayText(fieldKeyed(key), value); };
        QCOMPARE(shown("gain_db", -4.46), "-4.5 dB");
        QCOMPARE(shown("gain_db", -0.04), "0.0 dB");
        QCOMPARE(shown("pan", -0.2), "L20");
        QCOMPARE(shown("pan", 0.004), "C");
        QCOMPARE(shown("pitch_st", 7.0), "7.00 st");
        QCOMPARE(shown("fade_in_ms", 1500.0), "1500 ms");
        QCOMPARE(shown("end_frame", 1e12), "1000000000000");
        QCOMPARE(shown("limit", {}), "no limit");
    }

    void theExactTextOfAnyValueReadsBackUnchanged() {
        std::mt19937 random(1);
        for (const char* key : {"gain_db", "pan", "pitch_st", "fade_in_ms", "priority", "end_frame"}) {
            const FieldInfo& field = fieldKeyed(key);
            for (int round = 0; round < 200; ++round) {
                const double any =
                    std::uniform_real_distribution(field.min, field.max)(random) / std::pow(10, round % 8);
                const double steps = field.type == FieldType::Integer ? 1 : std::pow(10, round % 5);
                const Value value =
                    field.type == FieldType::Number && round % 3 == 0 ? any : std::round(any * steps) / steps;
                const QString text = exactText(field, value);
                QVERIFY2(parseEntry(field, text).value == value, qPrintable(key + (' ' + text)));
            }
        }
    }

    void aGermanLocaleChangesNothing() {
        const GermanLocale german;
        QVERIFY(GermanLocale::isActive());
        QCOMPARE(outcomeOfTyping("gain_db", "-3,5"), "-3.5");
        QCOMPARE(outcomeOfTyping("gain_db", "-3.5"), "-3.5");
        QCOMPARE(displayText(fieldKeyed("gain_db"), -3.5), "-3.5 dB");
        QCOMPARE(exactText(fieldKeyed("pan"), -0.125), "L12.5");
    }
};

CUESTACK_SUITE(EntryTest)
#include "entry_test.moc"
