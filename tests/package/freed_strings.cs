// A C# program with plain declarations, whose marshaller frees each string as a call returns.
using System;
using System.IO;
using System.Runtime.InteropServices;

struct Option {
    public IntPtr Key;
    public int Type;
    public IntPtr Text;
    public long Integer;
    public double X, Y, Z;
}

struct Result {
    public int Status;
    public IntPtr Message;
}

struct Play {
    public ulong Engine, Number;
}

struct Move {
    public Play Play;
    public double X, Y, Z;
}

static class FreedStrings {
    const string Library = "cuestack";

    [DllImport(Library)] static extern Option cuestack_number(string key, double number);
    [DllImport(Library)] static extern Option cuestack_integer(string key, long integer);
    [DllImport(Library)] static extern Option cuestack_flag(string key, int isOn);
    [DllImport(Library)] static extern Option cuestack_text(string key, string text);
    [DllImport(Library)] static extern Option cuestack_position(string key, double x, double y, double z);
    [DllImport(Library)] static extern Result cuestack_open(string catalog, IntPtr files, Option[] options, out ulong engine);
    [DllImport(Library)] static extern Result cuestack_close(ulong engine);
    [DllImport(Library)] static extern Result cuestack_play(ulong engine, string cue, Option[] options, out Play play);
    [DllImport(Library)] static extern Result cuestack_stop_all(ulong engine, Option[] options);
    [DllImport(Library)] static extern Result cuestack_move_plays(ulong engine, Move[] moves, UIntPtr count, Option[] options);
    [DllImport(Library)] static extern UIntPtr cuestack_render(ulong engine, [Out] float[] samples, UIntPtr frames);

    static ulong engine;

    static Option[] List(params Option[] options) {
        Array.Resize(ref options, options.Length + 1);
        return options;
    }

    static void Check(Result result) {
        if (result.Status != 0) throw new Exception(Marshal.PtrToStringAnsi(result.Message));
    }

    static void ExpectLevel(double level) {
        var samples = new float[2 * 2400];
        cuestack_render(engine, samples, (UIntPtr)2400);
        float last = samples[samples.Length - 1];
        if (Math.Abs(last - level) > 1e-4) throw new Exception($"the level is {last}, and not {level}");
    }

    // A stereo loop of 0.5.
    static void WriteProject(string folder) {
        const int frames = 480;
        using (var wav = new BinaryWriter(File.Create(Path.Combine(folder, "hum.wav")))) {
            wav.Write("RIFF".ToCharArray());
            wav.Write(36 + 4 * frames);
            wav.Write("WAVEfmt ".ToCharArray());
            foreach (int word in new[] {16, 1 | 2 << 16, 48000, 4 * 48000, 4 | 16 << 16}) wav.Write(word);
            wav.Write("data".ToCharArray());
            wav.Write(4 * frames);
            for (int sample = 0; sample < 2 * frames; ++sample) wav.Write((short)16384);
        }
        File.WriteAllText(Path.Combine(folder, "catalog.json"), @"{""cuestack"": 2, ""banks"": [{""name"": ""main"",
            ""cues"": {""hum"": {""loop"": true, ""clips"": [""hum.wav""], ""falloff"": [[0, 1], [10, 0]]}}}]}");
    }

    static string OwnerOf(int unit) => unit % 2 == 0 ? $"unit {unit}" : $"soldier {unit} of the northern company";

    static void PlayMoveAndStop(string owner, Option[] stop) {
        Check(cuestack_play(engine, "hum",
                            List(cuestack_text("owner", owner), cuestack_number("gain_db", -20),
                                 cuestack_position("position", 0, 0, 5), cuestack_integer("priority", 3)),
                            out Play play));
        ExpectLevel(0.5 * 0.1 * 0.5);
        Check(cuestack_stop_all(engine, List(cuestack_text("owner", owner + "'s brother"))));
        Check(cuestack_move_plays(engine, new[] {new Move {Play = play, Z = 2}}, (UIntPtr)1, null));
        ExpectLevel(0.5 * 0.1 * 0.8);
        Check(cuestack_stop_all(engine, stop));
        ExpectLevel(0);
    }

    static void Main(string[] arguments) {
        string folder = Directory.CreateDirectory(arguments[0]).FullName;
        WriteProject(folder);
        Check(cuestack_open(Path.Combine(folder, "catalog.json"), IntPtr.Zero,
                            List(cuestack_flag("offline", 1), cuestack_text("backend", "host")), out engine));
        Option[] keptForLife = List(cuestack_text("owner", OwnerOf(-1)));
        for (int unit = 0; unit < 1000000; ++unit) {
            Option[] stop = List(cuestack_text("owner", OwnerOf(unit)));
            if (unit % 9973 == 0) PlayMoveAndStop(OwnerOf(unit), stop);
        }
        PlayMoveAndStop(OwnerOf(-1), keptForLife);
        Check(cuestack_close(engine));
    }
}
