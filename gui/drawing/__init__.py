"""Layout and painting of graphs, trees and words."""
