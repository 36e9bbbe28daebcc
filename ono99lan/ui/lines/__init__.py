"""The line modes: plain sentences or JSON out, and typed commands in."""
