import Knight.Bounds
import Knight.ByField.Examples
import Knight.Dispatch
import Knight.Example
import Knight.Family.Example
import Knight.Laps.Examples
import Knight.Rectangle.Examples
