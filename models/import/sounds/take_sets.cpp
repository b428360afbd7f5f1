#include "models/import/sounds/take_sets.h"

#include "engine/base/limits.h"
#include "engine/base/unicode.h"
#include "models/base/qt_text.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

struct TakeCounter {
    enum class Kind { None, Number, Letter };

    Kind kind = Kind::None;
    QString before; ///< With no counter, the whole name.
    QString after;
    int number = 1;
    bool saysTake = false;
    bool mayBeModel = false; ///< It is joined to a letter or two, as in `s1`.

    QString name() const { return (before.isEmpty() ? QString(after).remove(looseStart()) : before + after).trimmed(); }

    static const QRegularExpression& looseStart() {
        static const QRegularExpression separators("^[ _.#)-]+");
        return separators;
    }
};

QRegularExpression anyCase(const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// In lower case. A capital begins a word, as in `PlayerLevel`.
QString lastWordOf(const QString& text) {
    static const QRegularExpression word("([A-Z]?[a-z]+|[A-Z]+)[ _.#(-]*$");
    return word.match(text).captured(1).toLower();
}

/// Whether a number or a letter after this word tells things apart.
bool namesAThing(const QString& word) {
    static const QStringList words =
        QString("v ver vers version rev revision draft mix edit final master mk mark model type cal caliber calibre "
                "id no nr num number digit count countdown line vo dialog dialogue scene act chapter episode page "
                "level lv lvl stage world zone floor room mission phase tier rank gear rpm speed vel velocity "
                "player team track song theme music bgm part pt section layer stem ch channel mic octave oct midi")
            .split(' ');
    return words.contains(word);
}

TakeCounter trimmed(TakeCounter counter) {
    static const QRegularExpression takeWord =
        anyCase("(?:(?:^|[ _.-])(?:tk|rr|variant|variation)|(?<![a-z])take|(?-i:Take))[ _.#-]*$");
    // These may also be a tank's model or a plane's altitude, so the number must still count from 1.
    static const QRegularExpression hint = anyCase("(?:^|[ _.-])(?:t|var|alt)[ _.#-]*$");
    static const QRegularExpression looseEnd("[ _.#(-]+$");
    counter.saysTake = counter.before.contains(takeWord);
    counter.before.remove(counter.saysTake ? takeWord : hint).remove(looseEnd);
    if (counter.after.startsWith(')')) counter.after.remove(0, 1);
    return counter;
}

std::optional<TakeCounter> numberIn(const QString& name) {
    // Not part of a decimal, a date or a time, and followed by no unit.
    static const QRegularExpression number(
        R"((?<![0-9])(?<![0-9][.,:])([0-9]{1,4})(?:(?:(?<=[0-9]{2})[_-]?[a-h]|[a-c])(?![A-Za-z0-9#]))?)"
        R"((?![0-9]|[.,:][0-9]|[a-z]|[A-Z](?![a-z])|[ _-](?i:rpm|k?hz|ms|sec|bpm|km/?h|mph|db|bit|mm|pct)(?![a-z])))");
    static const QRegularExpression note(
        R"((?:^|[^A-Za-z])[A-Ga-g](?:#|b|s|[ _-]?sharp|[ _-]?flat)?[ _-]?$|[a-z][A-G][#b]?$)");
    static const QRegularExpression fewLetters("(?:^|[^A-Za-z])[A-Za-z]{1,2}$");
    std::optional<TakeCounter> last;
    bool wasPadded = false;
    static const QRegularExpression date(R"((?<![0-9])(?:19|20)[0-9]{2}-[01][0-9]-[0-3][0-9](?![0-9]))");
    const QString undated = QString(name).replace(date, QString(10, '~'));
    for (const QRegularExpressionMatch& match : number.globalMatch(undated)) {
        const QString before = name.left(match.capturedStart());
        TakeCounter counter =
            trimmed({TakeCounter::Kind::Number, before, name.mid(match.capturedEnd()), match.captured(1).toInt()});
        const bool isPadded = match.captured(1).size() > 1 && match.captured(1).startsWith('0');
        const bool isNote = match.captured(1).size() == 1 && before.contains(note);
        if (!counter.saysTake && (isNote || namesAThing(lastWordOf(before)) || (counter.number > 99 && !isPadded)))
            continue;
        counter.mayBeModel = !counter.saysTake && !isPadded && before.contains(fewLetters);
        // In `shot_01_AK47`, the padded number is the counter.
        if (last && (last->saysTake || (wasPadded && counter.mayBeModel))) continue;
        last = counter;
        wasPadded = isPadded;
    }
    return last;
}

std::optional<TakeCounter> letterIn(const QString& name) {
    static const QRegularExpression letter(R"(^(.*[^ _-])(?:[ _-]+([A-Za-z])(?=$|[ _-])|(?<=[a-z])([A-Z])$))");
    static const QRegularExpression musical =
        anyCase("piano|guitar|flute|violin|cello|bugle|trumpet|organ|synth|bass|chord|note|scale|button|letter|"
                "(?<![a-z])(?:key|harp)|(?-i:Key|Harp)");
    const QRegularExpressionMatch match = letter.match(name);
    if (!match.hasMatch() || name.contains(musical) || namesAThing(lastWordOf(match.captured(1)))) return std::nullopt;
    const QChar found = (match.captured(2) + match.captured(3)).toLower().front();
    return trimmed(
        {TakeCounter::Kind::Letter, match.captured(1), name.mid(match.capturedEnd()), found.unicode() - 'a' + 1});
}

TakeCounter counterIn(const QString& name) {
    if (const std::optional<TakeCounter> number = numberIn(name)) return *number;
    return letterIn(name).value_or(TakeCounter{.before = name});
}

class SetFinder {
public:
    SetFinder(const std::vector<FoundSound>& sounds, const CueFinder& findCue) : sounds_(sounds), findCue_(findCue) {
        for (const FoundSound& sound : sounds) counters_.push_back(counterIn(sound.name()));
    }

    std::vector<TakeSet> run() {
        for (std::size_t index = 0; index < sounds_.size(); ++index) {
            if (sounds_[index].hasNamesake) continue;
            const TakeCounter& counter = counters_[index];
            runs_[keyOf(index, counter.kind, counter.before, counter.after)].push_back(index);
        }
        std::vector<TakeSet> sets;
        for (auto& [key, run] : runs_) {
            const TakeCounter first = counters_[run.front()];
            if (first.kind == TakeCounter::Kind::None) continue;
            std::ranges::stable_sort(run, {}, [&](std::size_t index) { return counters_[index].number; });
            if (first.kind == TakeCounter::Kind::Number && first.after.isEmpty()) addUnnumbered(run);
            keepCounted(run, first);
            if (run.size() > 1 && !areLong(run)) sets.push_back({counters_[run.front()].name(), run});
        }
        return sets;
    }

private:
    using Key = std::tuple<std::filesystem::path::string_type, TakeCounter::Kind, std::string, std::string>;
    using Run = std::vector<std::size_t>;

    Key keyOf(std::size_t index, TakeCounter::Kind kind, const QString& before, const QString& after) const {
        return {sounds_[index].file.parent_path().native(), kind, matchKey(before.toStdString()),
                matchKey(after.toStdString())};
    }

    /// `door.wav` is the first take of `door (2).wav`. In another format, it was made apart.
    void addUnnumbered(Run& run) const {
        const auto bare = runs_.find(keyOf(run.front(), TakeCounter::Kind::None, counters_[run.front()].before, {}));
        const auto suffixOf = [&](std::size_t index) { return pathToQt(sounds_[index].file.extension()).toLower(); };
        if (bare != runs_.end() && suffixOf(bare->second.front()) == suffixOf(run.front()))
            run.insert(run.begin(), bare->second.front());
    }

    /// Cuts the run where it stops counting up.
    void keepCounted(Run& run, const TakeCounter& first) const {
        constexpr int highestStart = 3;
        constexpr int widestGap = 9;
        constexpr std::size_t mostTakes = 64;
        const auto numberAt = [&](std::size_t place) { return counters_[run[place]].number; };
        if (std::ranges::all_of(run, [&](std::size_t index) {
                return counters_[index].saysTake || counters_[index].kind == TakeCounter::Kind::None;
            }))
            return run.resize(run.size() > limits::clipsPerCue ? 0 : run.size());
        const bool isLetter = first.kind == TakeCounter::Kind::Letter;
        const bool isStrict = isLetter || first.mayBeModel;
        // `engine_40` and `engine_45` are speeds, even where there is a cue `engine`.
        const bool mayGoOn = numberAt(0) <= 2 * widestGap || (run.size() > 1 && numberAt(1) == numberAt(0) + 1);
        const bool goesOnFromCue = mayGoOn && findCue_ && findCue_(first.name());
        std::size_t count = goesOnFromCue || numberAt(0) <= (isStrict ? 1 : highestStart) ? 1 : 0;
        while (count > 0 && count < run.size() && numberAt(count) - numberAt(count - 1) <= (isStrict ? 1 : widestGap))
            ++count;
        // Letters that stop at G, or that have a flat or a sharp beside them, are notes.
        const bool areNotes = isLetter && (run.size() == 7 || hasAccidentals(run.front()));
        // Each line of a language has words of its own.
        const bool areLines = isLanguageFolder(sounds_[run.front()].file.parent_path());
        run.resize(areNotes || areLines || count > mostTakes || (isStrict && count < run.size()) ? 0 : count);
    }

    bool hasAccidentals(std::size_t index) const {
        const TakeCounter& counter = counters_[index];
        return std::ranges::any_of(
            QStringList{"_flat", "_sharp", " flat", " sharp", "-flat", "-sharp"}, [&](const QString& sign) {
                return runs_.contains(keyOf(index, counter.kind, counter.before, sign + counter.after));
            });
    }

    bool areLong(const Run& run) const {
        constexpr double longestTakeSeconds = 30;
        const auto isLong = [&](std::size_t index) {
            return sounds_[index].seconds > longestTakeSeconds && !counters_[index].saysTake;
        };
        return 2 * std::ranges::count_if(run, isLong) >= std::ssize(run);
    }

    const std::vector<FoundSound>& sounds_;
    const CueFinder& findCue_;
    std::vector<TakeCounter> counters_;
    std::map<Key, Run> runs_;
};

} // namespace

std::vector<TakeSet> findTakeSets(const std::vector<FoundSound>& sounds, const CueFinder& findCue) {
    return SetFinder(sounds, findCue).run();
}

QString withoutCounter(const QString& name) {
    const TakeCounter counter = counterIn(name);
    return counter.kind == TakeCounter::Kind::Number ? counter.name() : name;
}

bool isLanguageFolder(const std::filesystem::path& folder) {
    // Only the common ones, since `vo`, `se` and `bg` are languages too.
    static const QRegularExpression tag = anyCase(
        "^(?:ar|ca|cs|da|de|el|en|es|fi|fr|hu|it|ja|ko|nb|nl|pl|pt|ro|ru|sk|sl|sv|tr|uk|zh)(?:[_-][a-z0-9]{2,4})?$");
    return pathToQt(folder.filename()).contains(tag);
}

} // namespace cuestack
