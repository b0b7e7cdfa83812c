// Calls the library from C#. It keeps to C# 7 and .NET Standard 2.0, with no unsafe code, as Unity
// takes them. There, drop Main, and put the library in Assets/Plugins.
using System;
using System.Runtime.InteropServices;
using System.Text;

public sealed class Tomb : IDisposable
{
    [StructLayout(LayoutKind.Sequential)]
    struct Bytes { public ulong Owner; public IntPtr Data; public UIntPtr Length; }

    [StructLayout(LayoutKind.Sequential)]
    struct Counts { public UIntPtr Chunks, Objects, Materials; }

    [StructLayout(LayoutKind.Sequential)]
    struct Mesh { public IntPtr Positions; public UIntPtr VertexCount; public IntPtr Indices; public UIntPtr IndexCount; }

    [StructLayout(LayoutKind.Sequential)]
    struct Piece
    {
        public ulong Owner;
        public IntPtr Name;
        public float X, Y, Z, FacingX, FacingY, FacingZ;
        public IntPtr Surfaces;
        public UIntPtr SurfaceCount;
        public Mesh Collider;
    }

    const string Library = "tomb_c";
    [DllImport(Library)] static extern IntPtr tomb_last_error();
    [DllImport(Library)] static extern int tomb_new(byte[] seed, byte[] preset, byte[] settings, out ulong tomb);
    [DllImport(Library)] static extern int tomb_free(ulong handle);
    [DllImport(Library)] static extern int tomb_export(ulong tomb, byte[] format, uint flags, out Bytes bytes);
    [DllImport(Library)] static extern int tomb_counts(ulong tomb, out Counts counts);
    [DllImport(Library)] static extern int tomb_chunk(ulong tomb, UIntPtr index, out Piece piece);

    ulong handle;

    public Tomb(string seed, string preset = "", string settings = "") =>
        Check(tomb_new(Utf8(seed), Utf8(preset), Utf8(settings), out handle));

    public void Dispose() { tomb_free(handle); handle = 0; }

    public int ChunkCount { get { Check(tomb_counts(handle, out Counts counts)); return (int)counts.Chunks; } }

    public byte[] Export(string format)
    {
        Check(tomb_export(handle, Utf8(format), 0, out Bytes bytes));
        var copy = new byte[(int)bytes.Length];
        Marshal.Copy(bytes.Data, copy, 0, copy.Length);
        tomb_free(bytes.Owner);
        return copy;
    }

    // A chunk's collider in Unity's left-handed axes: x is mirrored, and the triangles are reversed.
    public void Collider(int chunk, out float[] positions, out int[] indices)
    {
        Check(tomb_chunk(handle, (UIntPtr)chunk, out Piece piece));
        positions = new float[3 * (int)piece.Collider.VertexCount];
        indices = new int[(int)piece.Collider.IndexCount];
        if (indices.Length > 0)
        {
            Marshal.Copy(piece.Collider.Positions, positions, 0, positions.Length);
            Marshal.Copy(piece.Collider.Indices, indices, 0, indices.Length);
        }
        tomb_free(piece.Owner);
        for (int n = 0; n < positions.Length; n += 3)
        {
            positions[n] = -(positions[n] + piece.X);
            positions[n + 1] += piece.Y;
            positions[n + 2] += piece.Z;
        }
        Array.Reverse(indices);
    }

    static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

    static void Check(int status)
    {
        if (status == 0) return;
        var bytes = new System.Collections.Generic.List<byte>();
        for (IntPtr at = tomb_last_error(); Marshal.ReadByte(at) != 0; at += 1) bytes.Add(Marshal.ReadByte(at));
        throw new InvalidOperationException(Encoding.UTF8.GetString(bytes.ToArray()));
    }

    static void Main()
    {
        using (var tomb = new Tomb("Kh\u00e9ops", "tiny", "theme = 'ice'\nvault.tribute = 3"))
        {
            int triangles = 0;
            for (int chunk = 0; chunk < tomb.ChunkCount; chunk++)
            {
                tomb.Collider(chunk, out float[] positions, out int[] indices);
                triangles += indices.Length / 3;
            }
            Console.WriteLine($"{tomb.ChunkCount} chunks, whose colliders have {triangles} triangles");
            System.IO.File.WriteAllBytes("example.vox", tomb.Export("vox"));
        }
        try { new Tomb("1", settings: "maze.flors = 2").Dispose(); }
        catch (InvalidOperationException error) { Console.WriteLine(error.Message); }
    }
}
