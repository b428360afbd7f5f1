#include "models/export/tags/path_patterns.h"

namespace cuestack {
namespace {

/// `otherRoot` is what else may follow the root's slash, and `volumeCheck` what a Mac volume's name must pass.
/// `otherStart` is where else a path may start, though a letter stands before it.
QRegularExpression pathPattern(const QString& otherRoot, const QString& volumeCheck, const QString& otherStart) {
    const QString letter = R"([^\x00-\x1f<>"\\/])";
    const QString extension = R"(\.(?:\d*[A-Za-z]\w*|\d{3})\b)";
    // A space, a sign, a bracket, a quote or a byte order mark. Some are here as their last byte in UTF-8 too.
    const QString afterGap = R"((?<![^\x00-\x20=:;,>"'`(\[{|\xab\xfe\xff\x{feff})"
                             R"(\x{2018}\x{201c}\x{ff08}\x{ff1a}\x98\x9c\x88\x9a]))";
    const QString afterNoName = R"((?:(?<![\w/\\.]))" + otherStart + ')';
    const QString root = "(?<!event:|snapshot:|bus:|vca:|bank:|parameter:)/";
    const QString knownRoot =
        "(?:[Uu]sers|home|Volumes|mnt|media|run/media|tmp|root|opt|srv|var|usr|private|cygdrive)/";

    const QStringList starts{
        "(?:(?<![A-Za-z])" + otherStart + R"()[A-Za-z]:[\\/](?!/)[\\/]*)",
        R"((?:\\{2,}|(?<![^\s="'(\[>])//)(?=[\w\xc0-\x{ffff}])" + letter + R"(*+[\\/]))",
        "(?:file|smb|afp):/+",
        afterNoName + R"((?:~|\.\.)[\\/])",
        // Deeper than `/media/click`, since a system's own folders have names that a game may use too.
        afterNoName + root + "(?=" + knownRoot + letter + "++/)",
        afterGap + root + R"((?![\s/])(?=(?:)" + letter + "++(?<![ :=(\\[])/)*?" + letter + "*?" + extension +
            otherRoot + ')',
    };
    // A name with an extension, and then a gap before the slash, is the end of one path and the start of the next.
    const QString folder = "(?=" + letter + R"({1,1024}+[\\/])(?!)" + letter + "*?" + extension + letter +
                           R"(*[ (\[=:~,;'][\\/]))" + letter + R"(++[\\/]++)";
    // Its last name is a person's or a disk's.
    const QString home =
        afterNoName + root + R"(((?:Users|Volumes|home)/[^\x00-\x20<>"\\/.,;)\]]++)(?!\.\w|)" + letter + R"(*+[\\/]))";
    // As in `Macintosh HD:Users:ann:mix.ptx`. A time of day is none.
    const QString macLetter = R"([^\x00-\x1f<>"\\/:=])";
    const QString macFolder = "(?! )" + macLetter + "{1,255}+:";
    const QString macPath = R"((?<!\w)((?=[\w\xc0-\x{ffff}])(?=)" + macLetter + "{1,27}+:)(?:(?=" + macLetter +
                            "++:Users:)" + macLetter + "++:(?:" + macFolder + "){1,32}+|" + volumeCheck + macLetter +
                            R"(++:(?!\d+:)(?:)" + macFolder + "){1,32}(?=(?! )" + macLetter +
                            R"({1,255}?\.[A-Za-z]\w+\b))))";
    return QRegularExpression("(?|" + home + "|(?:" + starts.join('|') + ")((?:" + folder + ")*+)|" + macPath + ')');
}

} // namespace

const QRegularExpression& pathAmongNames() {
    // With a capital, so that `sfx:ui:click.wav` stays a name.
    static const QRegularExpression pattern = pathPattern("", "(?=[^:]*[A-Z])", "");
    return pattern;
}

const QRegularExpression& pathInTag() {
    // Only whole letters, so that binary data seldom passes for a folder.
    // What seems a letter may be the text's length or, read as UTF-16, the end of some 8-bit text before it.
    static const QRegularExpression pattern = pathPattern(
        R"(|(?:[\w .-]|[\xc2-\xf4][\x80-\xbf]{1,3}|[\x{100}-\x{ffff}])++/)", "", R"(|(?<=[\x00\x{2000}-\x{7eff}].))");
    return pattern;
}

} // namespace cuestack
