import Knight.Bounds
import Knight.Example
